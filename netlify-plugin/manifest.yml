name: netlify-plugin-sitecheck
inputs:
  - name: production
    description: The address of the live site. By default, the site's main address on Netlify.
    default: ""
  - name: options
    description: More options for sitecheck. Quotes group words; nothing is expanded.
    default: ""
  - name: max-time
    description: Seconds after which the check ends as incomplete.
    default: 600
  - name: block-production
    description: Whether a production deploy may be stopped.
    default: false
  - name: block-first-deploy
    description: Whether a deploy may be stopped while the site has no production to compare with.
    default: false
  - name: block-incomplete
    description: Whether a check that could not finish stops a deploy, as a fault does.
    default: true
