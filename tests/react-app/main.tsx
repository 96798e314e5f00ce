import { StrictMode, useState } from "react";
import { createRoot } from "react-dom/client";
import { createChecker, type Verdict } from "veglas";
import "veglas/elements";
import type {} from "veglas/jsx";

const claim = { vegobjekttyper: [{ typeId: 5, låstype: "NORMAL" }], lokasjon: [{ id: 1, fra: 0, til: 1 }] };
const locks = [{ id: 7, ...claim }];
const { conflicts } = (await createChecker({ locks })).check(claim);
const from: number = conflicts[0].overlaps[0].from;

// @ts-expect-error The types must be exact enough to catch this.
export const wrong: Verdict = "fine";

function App() {
  const [verdict, setVerdict] = useState<Verdict>();
  return (
    <>
      <h1>Lock {conflicts[0].lockId} from {from}: {verdict}</h1>
      <veglas-preview locks={locks} proposal={claim} onveglas-verdict={(event) => setVerdict(event.detail?.verdict)} />
      <veglas-panel route="#/locks" />
    </>
  );
}

createRoot(document.getElementById("root")!).render(<StrictMode><App /></StrictMode>);
