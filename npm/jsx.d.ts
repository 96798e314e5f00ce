// For React 19: `import type {} from "veglas/jsx";`
import type { DetailedHTMLProps, HTMLAttributes } from "react";
import type { VeglasChangeSet, VeglasEvents, VeglasPanel, VeglasPreview, VeglasProperties } from "./elements.js";

type Listeners = { [Name in keyof VeglasEvents as `on${Name}`]?: (event: VeglasEvents[Name]) => void };

export type VeglasProps<Element> = DetailedHTMLProps<HTMLAttributes<Element>, Element> &
  VeglasProperties &
  Listeners & { source?: string; "read-api"?: string; storage?: string; user?: string; theme?: "auto" | "light" | "dark" };

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "veglas-panel": VeglasProps<VeglasPanel> & { route?: string };
      "veglas-preview": VeglasProps<VeglasPreview>;
      "veglas-change-set": VeglasProps<VeglasChangeSet> & { "change-set"?: string };
    }
  }
}
