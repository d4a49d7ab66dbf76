@import io.lakelab.result.Results
@param Results results
@template.page(title = results.outcome() + ": " + results.subject(), body = @`
@template.verdict(results = results)
@template.failures(results = results)
@template.versions(results = results)
@template.checks(checks = results.checks())
`)
