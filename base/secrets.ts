/** A text without the passwords of any addresses in it. */
export const withoutPasswords = (text: string): string =>
  text
    .replace(/(\w:\/\/[^\s/:]*):(?!\d+(\/[^\s@]*)?(\s|$))[^\n]*@/g, '$1@')
    .replace(/(password\s*=\s*)('[^']*'|[^&\s]+)/gi, '$1***');

/** An address without its password, and without its query, where a password or key may go by any name. */
export function shownAddress(address: string): string {
  if (!URL.canParse(address)) return `${/^\w+:\/\//.exec(address) ?? ''}…`;
  const { protocol, username, host, pathname } = new URL(address);
  return `${protocol}//${username && `${username}@`}${host}${pathname}`;
}
