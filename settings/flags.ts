export const DEFAULT_WORKSPACE = 'work';

/** The settings that have a flag of their own. `--set` reaches them all. */
export const SETTING_FLAGS = {
  airports: 'airports',
  airlines: 'airlines',
  stops: 'stopRegister',
  organisations: 'organisationRegister',
  profile: 'profile',
  accept: 'accept',
  xsd: 'xsd',
  'max-layover': 'maxLayover',
  'sql-folder': 'sqlFolder',
};
