// The NoticeAssignments of a line, a stop of a pattern or a journey in EPIP, the European profile of NeTEx.
import { type Child, group } from '../../../base/xml/builder.js';
import { localRef, ordered, ownedId } from '../write/objects.js';

/** EPIP assigns a notice inside the object that it is about. */
export const noticeAssignments = (ownerId: string, noticeIds: string[] | null): Child =>
  group(
    'noticeAssignments',
    noticeIds?.map((id, index) =>
      ordered(ownedId('NoticeAssignment', ownerId, index + 1), index + 1, localRef('NoticeRef', id)),
    ),
  );
