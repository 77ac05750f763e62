import type { ReactNode } from "react";
import { Link } from "react-router";

import type { Standing } from "@/api/types";
import { useCatalogue } from "@/api/useCatalogue";
import { EvidenceTag } from "@/figures/EvidenceTag";
import { describe, FIGURES, spreadText } from "@/figures/figures";
import { formatFigure, formatNumber, MISSING } from "@/figures/format";
import { variantLink } from "@/figures/links";
import { Card } from "@/ui/layout";
import { Notice } from "@/ui/states";

interface Row {
  title: string;
  unit?: string;
  method: string;
  text: (standing: Standing) => string;
  relative?: (standing: Standing) => ReactNode;
}

/** The chosen variants on one technology, in order of rank. */
export function SideBySide({
  technology,
  standings,
  absent,
}: {
  technology: string;
  standings: Standing[];
  absent: string[];
}) {
  const catalogue = useCatalogue();
  const areaUnit = standings[0]?.result.area_unit;
  const baseline = standings.find((it) => it.baseline)?.baseline;
  const rate = (
    title: string,
    key: "core_throughput_mbps" | "single_message_throughput_mbps",
  ): Row => ({
    title,
    unit: "Mbit/s",
    method: key,
    text: ({ result }) => formatFigure(result[key]),
  });
  const rows: Row[] = [
    { title: "Rank", method: "rank", text: ({ rank }) => formatNumber(rank) },
    ...FIGURES.map((figure): Row => ({
      ...describe(catalogue, figure, areaUnit),
      method: figure,
      text: ({ result }) => formatFigure(result[figure]),
      relative: ({ relative }) =>
        relative[figure] && <span className="unit">{formatFigure(relative[figure])}×</span>,
    })),
    {
      title: "At a 576-bit block",
      unit: describe(catalogue, "mbps_per_area", areaUnit).unit,
      method: "mbps_per_area_576",
      text: (it) => formatFigure(it.mbps_per_area_576),
    },
    { title: "Seeds", method: "spread", text: ({ result }) => spreadText(result) ?? MISSING },
    rate("Core alone", "core_throughput_mbps"),
    rate("Single message", "single_message_throughput_mbps"),
    {
      title: "Limited by",
      method: "limited_by",
      text: ({ result }) => result.limited_by ?? MISSING,
    },
    {
      title: "Cycles per block",
      method: "cycles_per_block",
      text: ({ result }) => formatNumber(result.cycles_per_block),
    },
    { title: "Interface", method: "interfaces", text: ({ result }) => result.interface },
    {
      title: "Optimization target",
      method: "effort",
      text: ({ result }) => result.optimization_target,
    },
    {
      title: "Activity model",
      method: "activity_model",
      text: ({ result }) => result.activity_model ?? MISSING,
    },
  ];
  const close = standings.flatMap(({ result, within_spread_of }) =>
    within_spread_of.filter((it) => result.variant < it).map((it) => `${result.variant} and ${it}`),
  );
  const title = `On ${catalogue.technologies[technology]?.title ?? technology}`;
  return (
    <Card
      title={title}
      lead={[
        baseline
          ? `Factors are relative to ${baseline.variant} (SHA-256), at the same target and effort.`
          : "SHA-256 has no result at this target and effort, so there are no relative figures.",
        absent.length > 0 && `No measured result here: ${absent.join(", ")}.`,
      ]
        .filter(Boolean)
        .join(" ")}
    >
      {close.length > 0 && (
        <Notice>
          <p>
            Within each other’s <Link to="/method#spread">spread over seeds</Link>, so their order
            is not settled: {close.join("; ")}.
          </p>
        </Notice>
      )}
      <div className="table-scroll" role="group" aria-label={`${title}, scrollable`} tabIndex={0}>
        <table className="table" aria-label={title}>
          <thead>
            <tr>
              <th scope="col">Figure</th>
              {standings.map(({ result }) => (
                <th key={result.run_id} scope="col" data-numeric>
                  <Link to={variantLink(result)}>{result.variant}</Link>{" "}
                  <EvidenceTag result={result} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows
              .filter((row) => standings.some((it) => row.text(it) !== MISSING))
              .map(({ title, unit, method, text, relative }) => (
                <tr key={title}>
                  <th scope="row">
                    <Link className="term" to={`/method#${method}`}>
                      {title}
                    </Link>{" "}
                    <span className="muted small">{unit}</span>
                  </th>
                  {standings.map((standing) => (
                    <td key={standing.result.run_id} data-numeric>
                      {text(standing)} {relative?.(standing)}
                    </td>
                  ))}
                </tr>
              ))}
          </tbody>
        </table>
      </div>
    </Card>
  );
}
