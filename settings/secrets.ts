import type { Secret } from '../base/secrets/registry.js';
import { definitionOf, SETTING_KEYS, type Settings } from './definitions.js';

export const secretsInSettings = (settings: Partial<Settings>): Secret[] =>
  SETTING_KEYS.flatMap((key) => (settings[key] && definitionOf(key).kind.secretsIn?.(settings[key])) || []);
