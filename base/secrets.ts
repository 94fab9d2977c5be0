/** Takes the passwords out of a text: those in addresses (`user:password@host`), and those written as `password=…`. */
export const withoutPasswords = (text: string): string =>
  text
    .replace(/(\w:\/\/[^\s/:]*):(?!\d+(\/[^\s@]*)?(\s|$))[^\n]*@/g, '$1@')
    .replace(/(password\s*=\s*)('[^']*'|[^&\s]+)/gi, '$1***');

/**
 * An address as it may be shown. Its password goes, and so does its whole query, which may hold a key under any name.
 */
export function shownAddress(address: string): string {
  if (!URL.canParse(address)) return `${/^\w+:\/\//.exec(address) ?? ''}…`;
  const { protocol, username, host, pathname } = new URL(address);
  return `${protocol}//${username && `${username}@`}${host}${pathname}`;
}
