name: sitecheck
description: Compares a pull request's preview with production in Chromium, and fails on what it broke.
branding:
  icon: check-circle
  color: green

inputs:
  production:
    description: The live site, as a URL or a build folder.
    required: true
  preview:
    description: A URL or a build folder to check. By default, this commit's Netlify or Vercel deploy.
    default: ""
  site:
    description: Which Netlify site or Vercel project, if there are several. Each gets its own comment and report.
    default: ""
  options:
    description: More options for `sitecheck gate`. Quotes group words; nothing is expanded.
    default: ""
  wait:
    description: Seconds to wait for the deploy.
    default: "900"
  if-skipped:
    description: What a cancelled or skipped deploy gives, `fail` or `pass`.
    default: fail
  comment:
    description: Whether to keep a comment on the pull request, `true` or `false`.
    default: "true"
  program:
    description: An installed sitecheck to run. By default, the action builds its own.
    default: ""

outputs:
  exit-code:
    description: 0 passed, 1 a new fault, 2 bad input, 3 not checked in full.
    value: ${{ steps.verdict.outputs.exit-code }}
  preview:
    description: The URL or folder that was checked.
    value: ${{ steps.find.outputs.preview }}
  report:
    description: The folder that holds the reports.
    value: ${{ steps.prepare.outputs.report }}

# Inputs travel in the environment, never in a script's text. Only the steps that call GitHub get the token.
runs:
  using: composite
  steps:
    - id: prepare
      shell: bash
      run: node "$GITHUB_ACTION_PATH/action/main.js" prepare
      env:
        INPUTS: ${{ toJSON(inputs) }}

    - id: cache
      if: steps.prepare.outputs.cache-key != ''
      uses: actions/cache/restore@v6
      with:
        key: ${{ steps.prepare.outputs.cache-key }}
        path: ${{ steps.prepare.outputs.program }}
    - id: install
      if: steps.prepare.outputs.cache-key != ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/install" "$PROGRAM"'
      env:
        PROGRAM: ${{ steps.prepare.outputs.program }}
    # Saved at once: at the job's end, a failed gate would prevent it.
    - if: steps.install.outputs.cacheable == 'true' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v6
      with:
        key: ${{ steps.prepare.outputs.cache-key }}
        path: ${{ steps.prepare.outputs.program }}

    - id: find
      shell: bash
      run: node "$GITHUB_ACTION_PATH/action/main.js" find
      env:
        INPUTS: ${{ toJSON(inputs) }}
        GITHUB_TOKEN: ${{ github.token }}

    - id: gate
      if: steps.find.outputs.preview != ''
      shell: bash
      run: exec node "$GITHUB_ACTION_PATH/action/main.js" gate
      env:
        INPUTS: ${{ toJSON(inputs) }}
        PROGRAM: ${{ steps.prepare.outputs.program }}
        PREVIEW: ${{ steps.find.outputs.preview }}
        REPORT: ${{ steps.prepare.outputs.report }}

    - id: upload
      if: steps.find.outputs.preview != ''
      continue-on-error: true
      uses: actions/upload-artifact@v7
      with:
        name: ${{ steps.prepare.outputs.artifact }}
        path: ${{ steps.prepare.outputs.report }}
        if-no-files-found: ignore

    # Also after a step that failed, so that an earlier commit's green comment does not stay.
    - id: verdict
      if: ${{ !cancelled() && steps.prepare.outputs.report != '' }}
      shell: bash
      run: node "$GITHUB_ACTION_PATH/action/main.js" verdict
      env:
        INPUTS: ${{ toJSON(inputs) }}
        GITHUB_TOKEN: ${{ github.token }}
        EXIT_CODE: ${{ steps.gate.outputs.exit-code || steps.find.outputs.exit-code }}
        REASON: ${{ steps.find.outputs.reason }}
        REPORT: ${{ steps.prepare.outputs.report }}
        REPORT_URL: ${{ steps.upload.outputs.artifact-url }}
