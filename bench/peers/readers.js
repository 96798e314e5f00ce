// What a portal would write instead of Veglås: bytes to `{ locks, objects }`. These readers check
// nothing and keep only what a conflict needs.
import { XMLParser } from "fast-xml-parser";
import { parse } from "txml/txml";

const text = (bytes) => new TextDecoder().decode(bytes);
const stretch = (sequence, from, to) => ({ sequence: +sequence, from: +from, to: +to });

function fromObjects(list, vegobjekter, types = (lock) => lock.vegobjekttyper) {
  return {
    locks: list.lås.map((lock) => ({
      id: +lock.id,
      owner: lock.eier.brukernavn,
      types: types(lock).map((type) => +type.typeId),
      stretches: lock.lokasjon.veglenkesekvens.map(({ id, fra, til }) => stretch(id, fra, til)),
    })),
    objects: vegobjekter.map((object) => ({
      name: object.tempId,
      type: +object.typeId,
      stretches: object.stedfesting.linje.map((line) => stretch(line.veglenkesekvensNvdbId, line.fra, line.til)),
    })),
  };
}

/** Reads both documents through one parser's tree. */
function fromTree({ root, children, name, attribute, content }) {
  const child = (node, wanted) => children(node).find((it) => name(it) === wanted);
  const place = (id) => (node) => stretch(attribute(node, id), attribute(node, "fra"), attribute(node, "til"));
  return (locks, set) => ({
    locks: children(root(text(locks))).map((lock) => ({
      id: +attribute(lock, "id"),
      owner: content(child(child(lock, "eier"), "brukernavn")),
      types: children(child(lock, "vegobjekttyper")).map((type) => +attribute(type, "typeId")),
      stretches: children(child(lock, "lokasjon")).map(place("id")),
    })),
    objects: children(child(child(root(text(set)), "registrer"), "vegobjekter")).map((object) => ({
      name: attribute(object, "tempId"),
      type: +attribute(object, "typeId"),
      stretches: children(child(object, "stedfesting")).map(place("veglenkesekvensNvdbId")),
    })),
  });
}

function elements(parent) {
  const all = [];
  for (let node = parent.firstElementChild; node; node = node.nextElementSibling) all.push(node);
  return all;
}

const REPEATED = new Set(["lås", "vegobjekttype", "veglenkesekvens", "vegobjekt", "linje"]);
const fastXml = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: "", parseTagValue: false, isArray: (name) => REPEATED.has(name) });

export const readers = {
  JSON: { "JSON.parse": (locks, set) => fromObjects(JSON.parse(text(locks)), JSON.parse(text(set)).registrer.vegobjekter) },
  XML: {
    DOMParser: fromTree({
      root: (xml) => new DOMParser().parseFromString(xml, "text/xml").documentElement,
      children: elements,
      name: (node) => node.localName,
      attribute: (node, name) => node.getAttribute(name),
      content: (node) => node.textContent,
    }),
    txml: fromTree({
      root: (xml) => parse(xml, { noChildNodes: [] })[0],
      children: (node) => node.children,
      name: (node) => node.tagName,
      attribute: (node, name) => node.attributes[name],
      content: (node) => node.children[0],
    }),
    "fast-xml-parser": (locks, set) =>
      fromObjects(fastXml.parse(text(locks)).låser, fastXml.parse(text(set)).endringssett.registrer.vegobjekter.vegobjekt, (lock) => lock.vegobjekttyper.vegobjekttype),
  },
};
