import { createHash } from 'node:crypto';

export const given = { dataset: { codespace: 'TST', participant: 'Sender', time_zone: 'Europe/Oslo' } };

export const hash = (text, length) => createHash('md5').update(text).digest('hex').slice(0, length);
