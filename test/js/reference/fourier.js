// The Fourier transforms of one row, from their definitions. Complex rows are real, then imaginary.

/** The angle is reduced exactly, so that its rounding doesn't grow with the length. */
function rootsOf(length, sign) {
  const angles = Array.from(
    { length },
    (_, k) => (sign * 2 * Math.PI * (2 * k > length ? k - length : k)) / length,
  );
  return [Float64Array.from(angles, Math.cos), Float64Array.from(angles, Math.sin)];
}

function transform(row, sign) {
  const length = row.length / 2;
  const [cosines, sines] = rootsOf(length, sign);
  const parts = Float64Array.from(row);
  const result = [];
  for (let k = 0; k < length; k++) {
    let real = 0;
    let imaginary = 0;
    for (let j = 0; j < length; j++) {
      const root = (j * k) % length;
      real += parts[2 * j] * cosines[root] - parts[2 * j + 1] * sines[root];
      imaginary += parts[2 * j] * sines[root] + parts[2 * j + 1] * cosines[root];
    }
    result.push(real, imaginary);
  }
  return result;
}

export const fft = (row) => transform(row, -1);

export const ifft = (row) => transform(row, 1).map((part) => part / (row.length / 2));

export const rfft = (row) =>
  fft(row.flatMap((value) => [value, 0])).slice(0, 2 * Math.floor(row.length / 2) + 2);

export function irfft(row, length) {
  const whole = [...row];
  for (let k = row.length / 2; k < length; k++) {
    whole.push(row[2 * (length - k)], -row[2 * (length - k) + 1]);
  }
  return ifft(whole).filter((_, at) => at % 2 === 0);
}
