// Jest runs this, with a `require` of its own that can't load an ES module.
/* global test, expect */
for (const entry of ['lanewise', 'lanewise/simd']) {
  test(entry, () => {
    const lw = require(entry);
    const x = lw.arena(64).from(Float32Array.of(1, 3, 2));
    expect(lw.add(Float32Array.of(1, 2), 1)).toEqual(Float32Array.of(2, 3));
    expect(lw.topk(x, 2).values).toEqual(Float32Array.of(3, 2));
  });
}
