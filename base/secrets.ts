/** A text without the passwords of any addresses in it. */
export const withoutPasswords = (text: string): string =>
  text
    .replace(/(\w:\/\/[^\s/:]*):(?!\d+(\/[^\s@]*)?(\s|$))[^\n]*@/g, '$1@')
    .replace(/(\bpassword\s*=\s*)('[^']*'|[^&\s]+)/gi, '$1***');
