-- One row per kind of day: the share of a subject's expected legs that may not differ. The setting publish.limits
-- replaces rows of this table. $loss, $network_loss and $handful are the settings publish.maxLoss,
-- publish.maxNetworkLoss and publish.handful.
-- Runs after: none

with settings as (
    select
        $loss::decimal(9, 6) as loss,
        $network_loss::decimal(9, 6) as network_loss,
        $handful::integer as few
)

select limits.*
from
    settings,
    (
        values
            ('published', network_loss, least(loss, 1.5 * network_loss), loss, loss, 0.7, null, few),
            ('ordinary', 1.4 * network_loss, loss, loss, 2 * loss, 0.7, greatest(loss, 0.5), few),
            ('unsettled', 1.4 * network_loss, loss, loss, null, 0.7, 0.5, few),
            ('new_season', 0.5, greatest(loss, 0.6), greatest(loss, 0.6), null, 0.7, 0.5, few),
            ('summer', 0.5, greatest(loss, 0.75), greatest(loss, 0.75), null, 0.7, 0.5, few),
            ('holiday', 0.85, greatest(loss, 0.95), null, null, 0.7, 0.5, few),
            ('closed', 0.98, 1, null, null, 0.7, 0.5, greatest(few, 100))
    ) as limits (day, network, large, small, route, new, retimed, handful)
