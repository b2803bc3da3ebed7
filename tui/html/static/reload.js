// Loads the page again if the gateway would now serve another: a form, or a newer version.

export async function reloadIfOtherPage(own) {
  try {
    const response = await fetch(location.pathname, { method: "HEAD" })
    const page = response.headers.get("Undercities-Page")
    if (page && page !== own) location.reload()
  } catch {
    // The gateway is out of reach, and is asked again.
  }
}
