@import io.lakelab.report.ResultGrid
@import io.lakelab.result.Results
@param Results results
@param ResultGrid grid
@template.page(title = results.outcome() + ": " + results.subject(), body = @`
@template.verdict(results = results)
@template.grid(grid = grid)
@template.failures(results = results)
@template.versions(results = results)
@template.checks(checks = results.checks())
`)
