/** The value of a field in a protocol buffer, if it was sent. One that was not would otherwise read as 0 or "", from the prototype. */
export const sent = <Message extends object, Key extends keyof Message>(
  message: Message | null | undefined,
  key: Key,
): NonNullable<Message[Key]> | undefined =>
  message && Object.hasOwn(message, key) ? (message[key] ?? undefined) : undefined;
