// @module-tag slow
import { test } from 'vitest';
import { followPage } from '../../support/pages.js';

test('the commands in docs/guides/convert.md print what it says', () => followPage('docs/guides/convert.md'));
