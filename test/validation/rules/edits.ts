import { readFileSync } from 'node:fs';

export const SHARED = '_TST_shared_data.xml';
export const LINE = 'TST_1.xml';
export const CLEAN = Object.fromEntries(
  [SHARED, LINE].map((name) => [name, readFileSync(new URL(`delivery/${name}`, import.meta.url), 'utf8')]),
);

const firstElement = (name) => new RegExp(`<${name}( [^>]*)?/>|<${name}[ >].*?</${name}>`, 's');

export const swap = (from, to) => (xml) => xml.replace(from, to);

/** Changes the first element of this name, inside the first `within`. */
const change = (name, to, within = 'dataObjects') =>
  swap(firstElement(within), (outer) => outer.replace(firstElement(name), to));
export const drop = (name, within) => change(name, '', within);
export const double = (name, within) => change(name, '$&$&', within);
export const put = (xml, into) => swap(`</${into}>`, `${xml}</${into}>`);

/** Takes the frames out of their CompositeFrame, and dates each. */
export const loose = (xml) =>
  xml
    .replace(
      /<CompositeFrame.*<frames>/s,
      xml.includes('<ResourceFrame') ? '' : '<ResourceFrame id="TST:ResourceFrame:1" version="1"></ResourceFrame>',
    )
    .replace('</frames></CompositeFrame>', '')
    .replace(/<\w+Frame [^>]*>/g, '$&<validityConditions/>');

const editing =
  (name) =>
  (...edits) => ({ ...CLEAN, [name]: edits.reduce((xml, edit) => edit(xml), CLEAN[name]) });
export const shared = editing(SHARED);
export const line = editing(LINE);
