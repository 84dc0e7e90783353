// anywidget calls this, which came only with Safari 17.4 and Chrome 116.
AbortSignal.any ??= (signals) => {
  const any = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) any.abort(signal.reason);
    signal.addEventListener("abort", () => any.abort(signal.reason), { signal: any.signal });
  }
  return any.signal;
};

// It also gives a widget 2 s to load, for good, and a busy tablet can stall for longer than that.
{
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (delay) => timeout(delay === 2000 ? 60_000 : delay);
}
