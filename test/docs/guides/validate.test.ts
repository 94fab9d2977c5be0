// @module-tag slow
import { testWith, XSD } from '../../support/needs.js';
import { followPage } from '../../support/pages.js';

const PAGE = 'docs/guides/validate.md';

testWith('unzip')(`the commands in ${PAGE} print what it says`, () => followPage(PAGE));

testWith('unzip', 'xsd')('they also do so with the official schema', () =>
  followPage(PAGE, { env: { RUTEFLY_XSD: XSD } }),
);
