const lw = require('lanewise');

import('lanewise').then((imported) => {
  const sum = [...lw.add(Float32Array.of(1, 2), 1)];
  console.log(JSON.stringify({ sum, isOneCopy: imported.add === lw.add }));
});
