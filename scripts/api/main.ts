// Rewrites the listing of the public API, and says what it no longer has.
import { currentListing, LISTING_FILE, missingFrom } from "./listing.ts";

const released = await Deno.readTextFile(LISTING_FILE), listing = await currentListing();
await Deno.writeTextFile(LISTING_FILE, listing);
const lost = missingFrom(listing, released);
console.log(`${missingFrom(released, listing).length} lines are new, and ${lost.length} are gone.`);
if (lost.length) console.log(`Programs that use these must still work:\n\n${lost.join("\n")}`);
