// Tells the site this device's time zone, which no request header does.
// The cookie is not `Secure`, since a home network speaks plain HTTP.

const YEAR_SECONDS = 365 * 24 * 60 * 60;
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

if (zone) document.cookie = `zone=${zone}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
