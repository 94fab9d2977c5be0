// @module-tag slow
import { test } from 'vitest';
import { followPage } from '../../support/pages.js';

test('the commands in docs/guides/library.md print what it says', () => followPage('docs/guides/library.md'));
