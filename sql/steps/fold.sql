-- Yields each text's fold, in order.
SELECT fold(unnest($texts::VARCHAR[])) AS form;
