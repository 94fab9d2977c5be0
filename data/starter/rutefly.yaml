# Settings for rutefly, which reads this file when --config names it. They are all listed in docs/reference/settings.md.
# A path here starts at this file's folder, wherever the command is run.

# Each tables/NAME.sql in this folder becomes the table own.NAME, and each tests/NAME.sql is a test.
sqlFolder: sql

# SQL files that correct the source's rows. Keep them outside sqlFolder.
# fixes:
#   - fixes/wrong-times.sql

# Where "rutefly publish" puts the delivery.
# publish:
#   folder: outbox
