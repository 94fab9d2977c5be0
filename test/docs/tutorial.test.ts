// @module-tag slow
import { test } from 'vitest';
import { followPage } from '../support/pages.js';

test('the commands in docs/tutorial.md print what it says', () => followPage('docs/tutorial.md'));
