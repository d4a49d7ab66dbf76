@import io.lakelab.report.*
@import io.lakelab.result.*
@param Results results
<testsuite name="lakelab ${results.job()}: ${results.subject()} on ${results.environment()}" tests="${results.checks().size()}" failures="${results.with(Status.FAILED).size()}" errors="0" skipped="${results.with(Status.NOT_RUN).size()}" time="${results.millis() / 1000.0}" timestamp="${results.started()}">
@for(Check check : results.checks())
<testcase classname="${check.group()}" name="${check.name()}" time="${check.millis() / 1000.0}">
  @if(check.failure() != null)
  <failure message="${check.failure().message()}" type="${Html.style(check.failure().owner())}">${TerminalSummary.describe(check)}</failure>
  @elseif(check.status() == Status.NOT_RUN)
  <skipped message="${check.reason()}"></skipped>
  @endif
</testcase>
@endfor
</testsuite>
