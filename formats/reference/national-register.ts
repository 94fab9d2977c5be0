/** The first part of the national stop register's ids. It is the twin of the macro in data/national-register.sql. */
export const NATIONAL_CODESPACE = 'NSR';
