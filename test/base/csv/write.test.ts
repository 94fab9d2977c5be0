import { expect, test } from 'vitest';
import { spreadsheetLines } from '../../../base/csv/write.js';

test.each([
  ['formulas are guarded', ['=1+1', '+47', '@a', '-1+2', '\tx', '=A1,B1'], `'=1+1,'+47,'@a,'-1+2,'\tx,"'=A1,B1"`],
  ['negative numbers and times stay as they are', [-5, '-5.5', '-1e-07', '-00:05:00'], '-5,-5.5,-1e-07,-00:05:00'],
  ['separators are quoted', ['a,b', 'a"b', 'a\nb', 'a\rb'], '"a,b","a""b","a\nb","a\rb"'],
  ['other values are plain', [true, false, null, undefined, '', 0, 'Bodø'], 'true,false,,,,0,Bodø'],
])('%s', (_, cells, line) => expect(spreadsheetLines([cells])).toBe(`${line}\n`));
