-- One row: a digest of the legs in `listing`, which has all the legs of one dump.
-- Nullable: none
-- Runs after: archive/history/record/listing.sql, archive/history/record/digest_macros.sql

select digest_of_legs(count(*), bit_xor(hash_of_leg(leg))) as legs_digest
from listing as leg
