import { CONTRACT } from '../../formats/netex/validate/schemas.js';
import { compileFromDisk, schemaErrors } from '../../formats/xsd/libxml.js';
import { unzip } from './files.js';

const contract = compileFromDisk(CONTRACT);

export const contractErrorsIn = (files) =>
  Object.values(files).flatMap((xml) => schemaErrors(contract, Buffer.from(xml)).map(({ message }) => message));

export const contractErrors = async (zip) => contractErrorsIn(await unzip(zip));
