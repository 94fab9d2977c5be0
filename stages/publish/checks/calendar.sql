-- Macros that tell Norway's holidays and the airlines' seasons from a date. The checks before publishing use them, so
-- that a quiet day is not taken for lost data.

-- The date of Easter by Gauss's rule, with the constants for 1900 to 2099. after_easter is the days since Easter
-- Sunday.
create macro easter_from(year, moon, days) as
    make_date(year, 3, 22) + (moon + days - if(days = 6 and moon >= 28, 7, 0))::integer;

create macro easter_with(year, moon) as easter_from(year, moon, (2 * (year % 4) + 4 * (year % 7) + 6 * moon + 5) % 7);
create macro after_easter(day) as day - easter_with(year(day), (19 * (year(day) % 19) + 24) % 30);

create macro day_kind(day) as
    case
        -- Good Friday and Christmas Day, when most airports are shut.
        when after_easter(day) = -2 or strftime(day, '%m-%d') = '12-25' then 'closed'
        -- Easter from the Saturday before Palm Sunday, Ascension and Whitsun with their weekends,
        -- and Christmas to Twelfth Night.
        when after_easter(day) between -8 and 2
            or after_easter(day) between 38 and 42
            or after_easter(day) between 48 and 51
            then 'holiday'
        when strftime(day, '%m-%d') not between '01-06' and '12-19' then 'holiday'
        -- 1 and 17 May, with the days that may join them to a weekend.
        when abs(day - make_date(year(day), 5, 1)) <= 1 or abs(day - make_date(year(day), 5, 17)) <= 1 then 'holiday'
        when isodow(day) >= 6
            and least(abs(day - make_date(year(day), 5, 1)), abs(day - make_date(year(day), 5, 17))) <= 3
            then 'holiday'
        -- The summer timetable runs from the schools' last week until they start again.
        when strftime(day, '%m-%d') between '06-20' and '08-17' then 'summer'
        else 'ordinary'
    end;

-- The airlines' seasons change on the last Sundays of March and October. Each has a number of its own.
create macro last_sunday(year, month) as make_date(year, month, 31) - dayofweek(make_date(year, month, 31))::integer;

create macro season_of(day) as
    2 * year(day) + (day >= last_sunday(year(day), 3))::integer + (day >= last_sunday(year(day), 10))::integer;
