"""Every write to reports, cases, sanctions, appeals and the blacklist."""
