// Tells which country a time zone lies in, from the data that Node has for its locales.

const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];

/** Node 20 has a property where later versions have a method. */
type LocaleWithZones = Intl.Locale & { getTimeZones?(): string[] | undefined; timeZones?: string[] };

const countries = new Map<string, string>();

function learnCountries(): void {
  for (const code of LETTERS.flatMap((first) => LETTERS.map((second) => first + second))) {
    // A code that is out of use, such as DD, gives the locale of its successor.
    const locale: LocaleWithZones = new Intl.Locale(`und-${code}`);
    for (const zone of locale.getTimeZones?.() ?? locale.timeZones ?? []) countries.set(zone, locale.region ?? code);
  }
}

/** The ISO 3166 code of a zone's country, such as DE for Europe/Berlin. The zones of the open sea have none. */
export function countryOfZone(zone: string): string | undefined {
  if (countries.size === 0) learnCountries();
  // A zone may be listed under another of its names, as Europe/Kyiv is under Europe/Kiev.
  return (
    countries.get(zone) ?? countries.get(new Intl.DateTimeFormat('en', { timeZone: zone }).resolvedOptions().timeZone)
  );
}
