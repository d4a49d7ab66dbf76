@import io.lakelab.report.ResultGrid
@import io.lakelab.result.Results
@import java.util.Set
@import java.util.Map
@param Results results
@param ResultGrid grid
@param Map<String, Set<String>> drift
@template.page(title = results.outcome() + ": " + results.subject(), body = @`
@template.verdict(results = results)
@for(var section : drift.entrySet())
  <h2>${section.getKey()}: ${section.getValue().size()}</h2>
  @if(!section.getValue().isEmpty())<ul class="card">@for(String name : section.getValue())<li>${name}</li>@endfor</ul>@endif
@endfor
@template.failures(results = results)
<h2>Checks by versions</h2>
@template.grid(grid = grid)
@template.versions(results = results)
@template.checks(checks = results.checks())
`)
