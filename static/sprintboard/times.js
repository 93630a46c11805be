// Shows times in the reader's own zone. The "moment" filter writes them in the server's, and names it.

const FORMAT = new Intl.DateTimeFormat("en-GB", {
  day: "numeric",
  month: "short",
  year: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  timeZoneName: "short",
});

function showLocalTimes() {
  for (const time of document.querySelectorAll("time[data-moment]:not([title])")) {
    time.title = time.textContent;
    time.textContent = FORMAT.format(new Date(time.dateTime));
  }
}

showLocalTimes();
// Both htmx and live.js replace parts of a page.
new MutationObserver(showLocalTimes).observe(document.body, { childList: true, subtree: true });
