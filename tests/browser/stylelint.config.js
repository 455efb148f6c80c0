export default {
  extends: "stylelint-config-recommended",
  // The sheet is ordered by the parts of a page, and this rule compares selectors of unrelated parts.
  rules: { "no-descending-specificity": null },
};
