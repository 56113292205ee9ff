-- Yields the dictionaries, with their credits and licences.
CREATE VIEW sources AS
SELECT id, label, quality, grp, license, title, author, year, publisher, url, isbn, reg_date, note,
    ip_claim, ip_claimant, ip_claimant_email
FROM source;
