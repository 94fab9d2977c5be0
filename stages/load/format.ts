import { isXmlName, withBundle, xmlMembers } from '../../base/files/bundle.js';

export type InputFormat = 'avinor' | 'gtfs' | 'netex';

/** The files of a folder that can be part of an input. */
export const isInputName = (name: string): boolean =>
  isXmlName(name) || /(^|\/)(?!readme|licen[cs]e|notes?\.)[a-z_]+\.txt$/i.test(name);

/** Tells the formats apart by content. Anything else is left to the reader of Avinor's feeds, which says what is wrong with it. */
export const formatOf = (path: string): Promise<InputFormat> =>
  withBundle(path, async (bundle) => {
    if (bundle.members.some(({ name }) => /(^|\/)(trips|stop_times)\.txt$/i.test(name))) return 'gtfs';
    let start = '';
    for await (const chunk of xmlMembers(bundle)[0]?.bytes() ?? []) {
      // Without its zero bytes, UTF-16 reads as ASCII too.
      start += chunk.toString('latin1').replaceAll('\0', '');
      if (start.length > 60_000) break;
    }
    return /<(\w+:)?PublicationDelivery\b/.test(start) ? 'netex' : 'avinor';
  });
