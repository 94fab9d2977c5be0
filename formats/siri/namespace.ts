export const SIRI_NAMESPACE = 'http://www.siri.org.uk/siri';
