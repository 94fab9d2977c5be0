// @module-tag slow
import { test } from 'vitest';
import { followPage } from '../support/pages.js';

test('the commands in docs/concepts.md print what it says', () => followPage('docs/concepts.md'));
