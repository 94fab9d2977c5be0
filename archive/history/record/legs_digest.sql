-- One row: a digest of the legs in `listing`, which has all the legs of one dump.
-- It combines the rows by xor, so their order does not count.
-- Nullable: none
-- Runs after: archive/history/record/listing.sql

select
    md5(concat(
        count(*),
        ' ',
        hex(bit_xor(md5_number(concat_ws(
            ' ',
            flight,
            suffix,
            origin,
            destination,
            epoch_ms(departs_at),
            epoch_ms(arrives_at),
            is_cancelled
        ))))
    ))[1:16] as legs_digest
from listing
