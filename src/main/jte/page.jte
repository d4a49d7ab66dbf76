@import gg.jte.Content
@import io.lakelab.report.Html
@param String title
@param Content body
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>${title}</title>
$unsafe{"<style>" + Html.asset("report.css") + "</style>"}
</head>
<body>
<nav><span>lakelab</span><button id="theme" type="button">Light or dark</button></nav>
<main>
${body}
</main>
$unsafe{"<script>" + Html.asset("report.js") + "</script>"}
</body>
</html>
