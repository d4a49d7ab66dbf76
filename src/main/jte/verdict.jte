@import io.lakelab.report.Html
@import io.lakelab.result.Exit
@import io.lakelab.result.Results
@import io.lakelab.result.Status
@param Results results
<header class="verdict ${results.exit() != Exit.HELD ? "failed" : results.with(Status.NOT_RUN).isEmpty() ? "passed" : "not-run"}">
  <h1>${results.outcome()}</h1>
  <p><strong>${results.subject()}</strong> on <strong>${results.environment()}</strong></p>
  <p class="quiet">${results.tally()} · ${Html.time(results.millis())} · lakelab ${results.job()} · ${results.started()}</p>
</header>
