// Tells SIRI documents from NeTEx, so that `validate` can hold them to their own schema without being told.
import { Failure } from '../base/failure.js';
import { withBundle, xmlMembers } from '../base/files/bundle.js';
import type { Member } from '../base/files/member.js';
import { MalformedXml, parseXmlText } from '../base/xml/parse.js';
import { SIRI_NAMESPACE } from '../formats/siri/namespace.js';
import { declaredText } from './reading/encoding.js';

/** Stops the parser at the root. */
class RootFound {
  constructor(readonly namespace: string) {}
}

/** Undefined for a file that is broken before its root. */
async function rootNamespaceOf(member: Member): Promise<string | undefined> {
  try {
    await parseXmlText(member.place, declaredText(member.place, member.bytes()), {
      open(tag, attributes): void {
        const declaration = tag.includes(':') ? `xmlns:${tag.slice(0, tag.indexOf(':'))}` : 'xmlns';
        throw new RootFound(attributes[declaration] ?? '');
      },
      close(): void {},
    });
  } catch (error) {
    if (error instanceof RootFound) return error.namespace;
    if (!(error instanceof MalformedXml)) throw error;
  }
  return undefined;
}

async function areSiri(members: Member[]): Promise<boolean> {
  let hasSiri = false;
  for (const member of members) {
    const namespace = await rootNamespaceOf(member);
    if (namespace !== undefined && namespace !== SIRI_NAMESPACE) return false;
    hasSiri ||= namespace === SIRI_NAMESPACE;
  }
  return hasSiri;
}

/** Whether a file is SIRI, or all the XML in a zip or folder is. One that cannot be read is left to the validation. */
export const isSiri = (path: string): Promise<boolean> =>
  withBundle(path, (bundle) => areSiri(xmlMembers(bundle))).catch((error) =>
    error instanceof Failure ? false : Promise.reject(error),
  );
