import { expect, test } from 'vitest';
import {
  isSharedName,
  lineFileName,
  STOPS_FILE_NAME,
  sharedFileName,
} from '../../../formats/netex/write/file-names.js';

test('a file is shared if its own name starts with an underscore, whatever its folder is called', () => {
  const shared = [sharedFileName('ABC'), STOPS_FILE_NAME, 'folder/_common.xml'];
  const others = [lineFileName('ABC', 'ABC:Line:_1'), '_folder/ABC_1.xml'];
  expect([...shared, ...others].filter(isSharedName)).toEqual(shared);
});
