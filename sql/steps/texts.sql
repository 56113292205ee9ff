-- Yields the texts of some expressions.
SELECT e.node, e.txt, e.meanings FROM expr AS e JOIN (SELECT unnest($nodes::INTEGER[]) AS id) AS n ON e.node = n.id;
