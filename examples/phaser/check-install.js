// npm links `file:../..` without a word, even when carom is not there.
await import('carom/tiled').catch(() => {
  console.error(`carom is not installed. Run "npm pack" in carom's folder, and then here:

  npm install path/to/carom-0.1.0.tgz
`);
  process.exitCode = 1;
});
