// This device's language. The choice is a cookie, so that a server can draw a page in it at once.

const COOKIE = "gofish-language";
const YEAR = 365 * 24 * 60 * 60;

export const chosen = () => new RegExp(`(?:^|; )${COOKIE}=([\\w-]+)`).exec(document.cookie)?.[1] ?? "";

export function choose(code) {
  // For the whole host, since each Binder session has a path of its own.
  document.cookie = `${COOKIE}=${code}; path=/; max-age=${YEAR}; samesite=lax`;
}

// As the server chooses. The first of `codes` is for those whose language we lack.
export function bestOf(codes) {
  const ours = (wish) => codes.find((code) => code.toLowerCase() === wish.toLowerCase());
  return [chosen(), ...navigator.languages].map((wish) => ours(wish) ?? ours(wish.split("-")[0])).find(Boolean) ?? codes[0];
}
