// The settings of whoever runs the tests must not reach them. Tests that want the official schema ask for it.
process.env.OFFICIAL_XSD ??= process.env.RUTEFLY_XSD ?? '';
for (const name of Object.keys(process.env)) if (name.startsWith('RUTEFLY_')) delete process.env[name];
