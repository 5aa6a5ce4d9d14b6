"""Write a report on the contested words of a corpus: one HTML page that works offline."""

import argparse
import sys
import warnings

import srt

_READING = ("text", "community", "author", "date", "encoding", "sheet", "dayfirst", "epoch", "missing")


def main() -> None:
    parser = argparse.ArgumentParser(prog="srt-report", description=__doc__, argument_default=argparse.SUPPRESS)
    parser.add_argument("source", nargs="+", help="CSV, TSV, JSON, JSONL, Parquet or Excel files, or folders of them")
    parser.add_argument("-o", "--output", default="report.html", help="by default, report.html")
    for role in _READING[:4]:
        parser.add_argument(f"--{role}", metavar="COLUMN", help=f'if it is not called "{role}"')
    parser.add_argument("--strata", metavar="COLUMN", help='or "year": authors are shuffled only among their own kind')
    parser.add_argument(
        "--periods", nargs="+", metavar="DATE", help="dates at which to cut the index, or how many periods"
    )
    parser.add_argument(
        "--signs", nargs="+", metavar="SIGN", help="by default, common words and phrases that belong to a topic"
    )
    parser.add_argument("--max-signs", type=int, help="by default, 200")
    parser.add_argument("--reader", help='an encoder\'s name or folder, or "words", which needs no download')
    parser.add_argument("--seed", type=int, help="by default, 0")
    parser.add_argument("--export", metavar="FOLDER", help="also write the tables, vector figures, seed and versions")
    parser.add_argument("--title")
    parser.add_argument("--encoding")
    parser.add_argument("--sheet")
    parser.add_argument("--dayfirst", action=argparse.BooleanOptionalAction, help="whether 03/04/2024 is in April")
    parser.add_argument("--epoch", help='what dates that are bare numbers count, such as "days since 1960-01-01"')
    parser.add_argument("--missing", nargs="*", metavar="MARK", help="what stands for no value, if not NA and its like")
    parser.add_argument("--independent", action="store_true", help="each text with no author is by one of its own")
    options = vars(parser.parse_args())
    source, output, periods = options.pop("source"), options.pop("output"), options.get("periods", [])
    if len(periods) == 1 and periods[0].isdigit() and len(periods[0]) < 4:
        options["periods"] = int(periods[0])
    reading = {name: options.pop(name) for name in _READING if name in options}
    warnings.formatwarning = lambda message, *_: f"warning: {message}\n"  # type: ignore[assignment]
    try:
        keep = [options["strata"]] if options.get("strata", "year") != "year" else []
        corpus = srt.read_corpus(source, **reading, keep=keep)  # first, since a wrong column needs no model
        srt.report(corpus, output, **options)
    except (ValueError, OSError) as error:
        sys.exit(f"error: {error}")
    print(f"Wrote {output}")


if __name__ == "__main__":
    main()
