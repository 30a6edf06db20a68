// The server's day starts at midnight UTC. Turn it so that it starts at the viewer's.

for (const chart of document.querySelectorAll(".hours")) {
  const timeZone = document.documentElement.dataset.timeZone || undefined;
  const clock = new Intl.DateTimeFormat("en", { hour: "numeric", hourCycle: "h23", timeZone });
  const hourOf = (bar) => Number(clock.format(new Date(bar.querySelector("time").dateTime)));
  chart.append(...[...chart.children].sort((one, other) => hourOf(one) - hourOf(other)));
}
