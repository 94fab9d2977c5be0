/** The row from which the flight stages take their codespace and time zone. */
export const flight_dataset = { codespace: 'AVI', time_zone: 'Europe/Oslo' };
