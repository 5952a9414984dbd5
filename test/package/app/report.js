export async function attempt(work) {
  try {
    return await work();
  } catch (error) {
    return { error: String(error) };
  }
}

export async function report(work) {
  await fetch('/report', { method: 'POST', body: JSON.stringify(await attempt(work)) });
}
