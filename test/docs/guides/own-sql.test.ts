// @module-tag slow
import { test } from 'vitest';
import { followPage } from '../../support/pages.js';

test('the commands in docs/guides/own-sql.md print what it says', () => followPage('docs/guides/own-sql.md'));
